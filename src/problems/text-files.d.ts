// The build bundles these files as their text.
declare module '*.py' {
  const text: string;
  export default text;
}

declare module '*.tex' {
  const text: string;
  export default text;
}
