// What the bundler makes of imports that are not code.

declare module "cotile.wasm" {
  /** Relative to the page's base. */
  const url: string;
  export default url;
}

declare module "*.css";
