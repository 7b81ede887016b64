export { Cart } from "./cart.js";
export type { Line } from "./cart.js";
