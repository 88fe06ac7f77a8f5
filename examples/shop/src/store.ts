import { COUPONS, type Coupon, PAYMENT_METHODS, PRODUCTS, type Product } from "./seed.ts";

export type CartItem = { id: string; product_id: string; name: string; unit_price_cents: number; quantity: number };
export type Cart = { id: string; items: Map<string, CartItem>; coupon?: Coupon };
export type Bill = {
  items: CartItem[];
  coupon_code: string | null;
  subtotal_cents: number;
  discount_cents: number;
  total_cents: number;
};
export type Order = Bill & { id: string; cart_id: string; payment_method_id: string };
export type Store = ReturnType<typeof createStore>;

export function createStore() {
  const issued = { cart: 0, item: 0, order: 0 };
  return {
    products: new Map<string, Product>(PRODUCTS.map((product) => [product.id, { ...product }])),
    coupons: new Map(COUPONS.map((coupon) => [coupon.code, coupon])),
    paymentMethods: new Map(PAYMENT_METHODS.map((method) => [method.id, method])),
    carts: new Map<string, Cart>(),
    orders: new Map<string, Order>(),
    /** `cart_1`, `cart_2` and so on. An id is never used again, even after a delete. */
    nextId: (kind: keyof typeof issued) => `${kind}_${++issued[kind]}`,
  };
}
