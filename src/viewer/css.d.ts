/** Style sheets are imported only so that the bundler gathers them. */
declare module '*.css';
