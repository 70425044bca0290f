/** A browser's bundle gathers its style sheets into one. A bundle for Node holds each as its text. */
declare module '*.css' {
  const text: string;
  export default text;
}
