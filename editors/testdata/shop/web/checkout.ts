import { basketTotal } from "./basket";

// The server side is PayoutService.
export const due = basketTotal([3, 4]);
