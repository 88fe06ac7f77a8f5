# The shop as two tools. Six endpoints stand behind them, and the payment method is not the model's to choose.
namespace: shop
description: Find coffee, tea and brewing gear, and order it
openapi: openapi.yaml
base_url: http://127.0.0.1:4010
auth: { type: bearer, env: SHOP_TOKEN }
include: [findProducts]
tools:
  listProducts:
    name: findProducts
    description: Find products by words, category or price
    aliases: [search the catalog]
    hide: [cursor]
    select: "items[].{id: id, name: name, price_cents: price_cents, stock: stock}"
    cache_seconds: 60

  placeOrder:
    description: Order products, and pay for them
    aliases: [buy, purchase, check out]
    params:
      items:
        type: array
        description: What to buy, each product once
        minItems: 1
        items:
          type: object
          properties:
            product_id: { type: string, description: The id of a product from findProducts }
            quantity: { type: integer, minimum: 1, maximum: 99 }
          required: [product_id, quantity]
          additionalProperties: false
      coupon: { type: string, description: A discount code }
    required: [items]
    examples: [{ items: [{ product_id: prod_1, quantity: 2 }] }]
    steps:
      - { tool: createCart, handle: cart }
      - tool: addCartItem
        for_each: { $from: $args.items }
        args:
          cart_id: { $from: "@cart.id" }
          product_id: { $from: $item.product_id }
          quantity: { $from: $item.quantity }
      - tool: applyCoupon
        when: { $from: $args.coupon }
        args: { cart_id: { $from: "@cart.id" }, code: { $from: $args.coupon } }
      - tool: checkout
        handle: order
        args: { cart_id: { $from: "@cart.id" } }
        pin: { payment_method_id: { $env: SHOP_PAYMENT_METHOD } }
    result:
      order_id: { $from: "@order.id" }
      discount_cents: { $from: "@order.discount_cents" }
      total_cents: { $from: "@order.total_cents" }

  # The document shows no way back from this step, and rollback needs one.
  applyCoupon:
    undo: { tool: removeCoupon, args: { cart_id: { $from: $args.cart_id } } }
