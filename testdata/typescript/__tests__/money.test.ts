import { expect, test } from "vitest";
import { formatPrice } from "@/money";

test("shows dollars and cents", () => {
  expect(formatPrice({ cents: 1250, currency: "USD" })).toBe("$12.50");
});
