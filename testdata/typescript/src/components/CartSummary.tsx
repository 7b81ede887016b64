import { Cart } from "@/cart";
import { formatPrice } from "@/money";

export function CartSummary({ cart, onCheckout }: { cart: Cart; onCheckout: () => void }) {
  return (
    <aside className="summary">
      <strong>{formatPrice(cart.total())}</strong>
      <button onClick={onCheckout}>Proceed to checkout</button>
    </aside>
  );
}
