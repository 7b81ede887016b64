import { basketTotal, Crate } from "./basket";

// The server side is PayoutService.
export const due = basketTotal([new Crate()].map((item) => item.postage(2)));
