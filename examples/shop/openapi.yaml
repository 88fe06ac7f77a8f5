openapi: 3.1.0
info:
  title: Shop
  version: 1.0.0
  description: >-
    A shop for coffee, tea and brewing gear. To buy something, find a product, create a cart, add the product to it
    and check out with a payment method. Amounts are in US cents.
servers:
  - url: /
security:
  - token: []

paths:
  /products:
    get:
      operationId: listProducts
      tags: [products]
      summary: Search or browse the product catalog
      description: Finds coffee, tea and gear by words, category and price. Includes products that are out of stock.
      parameters:
        - name: q
          in: query
          description: Words that must all appear in the name, description or category, in any letter case
          schema: { type: string }
          example: light roast
        - name: category
          in: query
          description: Only products in this category
          schema: { $ref: "#/components/schemas/Category" }
        - name: max_price_cents
          in: query
          description: Only products that cost this much or less
          schema: { type: integer, minimum: 0 }
        - name: limit
          in: query
          description: The most products to return in one page
          schema: { type: integer, minimum: 1, maximum: 50, default: 10 }
        - name: cursor
          in: query
          description: The `next_cursor` of the previous page
          schema: { type: string }
      responses:
        "200":
          description: One page of products
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ProductPage" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "422": { $ref: "#/components/responses/Invalid" }

  /products/{product_id}:
    parameters:
      - $ref: "#/components/parameters/ProductId"
    get:
      operationId: getProduct
      tags: [products]
      summary: Get a product with its price and stock
      responses:
        "200":
          description: The product
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Product" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
    patch:
      operationId: updateProduct
      tags: [products]
      summary: Change a product's name, description, price or stock
      description: Fields that are left out keep their values.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                name: { type: string, minLength: 1, description: The name shown in the catalog }
                description: { type: string, description: The text shown under the name }
                price_cents: { type: integer, minimum: 0, maximum: 1000000, description: The price of one unit }
                stock: { type: integer, minimum: 0, maximum: 100000, description: Units available to order }
            example: { price_cents: 1550 }
      responses:
        "200":
          description: The changed product
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Product" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/Invalid" }

  /carts:
    post:
      operationId: createCart
      tags: [carts]
      summary: Create an empty shopping cart
      description: The first step of a purchase.
      responses:
        "201":
          description: The new cart
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Cart" }
        "401": { $ref: "#/components/responses/Unauthorized" }

  /carts/{cart_id}:
    parameters:
      - $ref: "#/components/parameters/CartId"
    get:
      operationId: getCart
      tags: [carts]
      summary: Get a cart with its items, coupon and total
      responses:
        "200":
          description: The cart
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Cart" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
    delete:
      operationId: deleteCart
      tags: [carts]
      summary: Delete a cart and everything in it
      description: Orders already placed from the cart stay.
      responses:
        "204": { description: The cart is gone }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }

  /carts/{cart_id}/items:
    parameters:
      - $ref: "#/components/parameters/CartId"
    post:
      operationId: addCartItem
      tags: [carts]
      summary: Add a product to a cart
      description: The item keeps today's price. Refused if stock is short or the cart already has the product.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [product_id, quantity]
              properties:
                product_id: { type: string, description: The id of a product from listProducts }
                quantity: { type: integer, minimum: 1, maximum: 99, description: How many units to buy }
            example: { product_id: prod_1, quantity: 2 }
      responses:
        "201":
          description: The new item
          content:
            application/json:
              schema: { $ref: "#/components/schemas/CartItem" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "422": { $ref: "#/components/responses/Invalid" }

  /carts/{cart_id}/items/{item_id}:
    parameters:
      - $ref: "#/components/parameters/CartId"
      - $ref: "#/components/parameters/ItemId"
    get:
      operationId: getCartItem
      tags: [carts]
      summary: Get one item in a cart
      responses:
        "200":
          description: The item
          content:
            application/json:
              schema: { $ref: "#/components/schemas/CartItem" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
    delete:
      operationId: removeCartItem
      tags: [carts]
      summary: Remove an item from a cart
      responses:
        "204": { description: The item is gone }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }

  /coupons:
    get:
      operationId: listCoupons
      tags: [coupons]
      summary: List coupons and their discount codes
      responses:
        "200":
          description: Every coupon, expired ones too
          content:
            application/json:
              schema: { $ref: "#/components/schemas/CouponList" }
        "401": { $ref: "#/components/responses/Unauthorized" }

  /carts/{cart_id}/coupon:
    parameters:
      - $ref: "#/components/parameters/CartId"
    put:
      operationId: applyCoupon
      tags: [coupons]
      summary: Apply a discount coupon to a cart
      description: A cart has one coupon at most, so this replaces any other.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [code]
              properties:
                code: { type: string, description: A code from listCoupons that has not expired }
            example: { code: WELCOME10 }
      responses:
        "200":
          description: The cart with its new total
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Cart" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/Invalid" }
    delete:
      operationId: removeCoupon
      tags: [coupons]
      summary: Take the coupon off a cart
      responses:
        "204": { description: The cart has no coupon }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }

  /payment-methods:
    get:
      operationId: listPaymentMethods
      tags: [orders]
      summary: List the saved cards and other ways to pay
      responses:
        "200":
          description: Every payment method, expired ones too
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PaymentMethodList" }
        "401": { $ref: "#/components/responses/Unauthorized" }

  /orders:
    post:
      operationId: checkout
      tags: [orders]
      summary: Place an order for everything in a cart
      description: >-
        Buys the cart's items and takes them from stock. Refused if the cart is empty or stock is short.
        The cart stays as it is, so checking it out again places a second order.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [cart_id, payment_method_id]
              properties:
                cart_id: { type: string, description: The id of a cart from createCart }
                payment_method_id: { type: string, description: The id of a method from listPaymentMethods }
            example: { cart_id: cart_1, payment_method_id: pm_1 }
      responses:
        "201":
          description: The new order
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Order" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "409": { $ref: "#/components/responses/Conflict" }
        "422": { $ref: "#/components/responses/Invalid" }
    get:
      operationId: listOrders
      tags: [orders]
      summary: List the orders placed, oldest first
      responses:
        "200":
          description: Every order
          content:
            application/json:
              schema: { $ref: "#/components/schemas/OrderList" }
        "401": { $ref: "#/components/responses/Unauthorized" }

  /orders/{order_id}:
    parameters:
      - $ref: "#/components/parameters/OrderId"
    get:
      operationId: getOrder
      tags: [orders]
      summary: Get an order with its items and total
      responses:
        "200":
          description: The order
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Order" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
    delete:
      operationId: cancelOrder
      tags: [orders]
      summary: Cancel an order
      description: Returns its items to stock and deletes the order.
      responses:
        "204": { description: The order is gone }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }

components:
  securitySchemes:
    token: { type: http, scheme: bearer }

  parameters:
    ProductId:
      name: product_id
      in: path
      required: true
      description: The id of a product from listProducts
      schema: { type: string }
      example: prod_1
    CartId:
      name: cart_id
      in: path
      required: true
      description: The id of a cart from createCart
      schema: { type: string }
      example: cart_1
    ItemId:
      name: item_id
      in: path
      required: true
      description: The id of an item from addCartItem or getCart, not of its product
      schema: { type: string }
      example: item_1
    OrderId:
      name: order_id
      in: path
      required: true
      description: The id of an order from checkout or listOrders
      schema: { type: string }
      example: order_1

  responses:
    Unauthorized:
      description: The bearer token is missing or wrong
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    NotFound:
      description: An id in the path names nothing
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    Conflict:
      description: The stock or the cart's contents do not allow this
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    Invalid:
      description: The value of `field` is malformed, unknown or expired
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }

  schemas:
    Category: { type: string, enum: [coffee, tea, gear] }
    Product:
      type: object
      required: [id, name, description, category, price_cents, stock]
      properties:
        id: { type: string }
        name: { type: string }
        description: { type: string }
        category: { $ref: "#/components/schemas/Category" }
        price_cents: { type: integer }
        stock: { type: integer, description: Units available to order }
    ProductPage:
      type: object
      required: [items, next_cursor]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/Product" } }
        next_cursor: { type: [string, "null"], description: Null on the last page }
    CartItem:
      type: object
      required: [id, product_id, name, unit_price_cents, quantity]
      properties:
        id: { type: string }
        product_id: { type: string }
        name: { type: string }
        unit_price_cents: { type: integer }
        quantity: { type: integer }
    Cart:
      type: object
      required: [id, items, coupon_code, subtotal_cents, discount_cents, total_cents]
      properties:
        id: { type: string }
        items: { type: array, items: { $ref: "#/components/schemas/CartItem" } }
        coupon_code: { type: [string, "null"] }
        subtotal_cents: { type: integer }
        discount_cents: { type: integer }
        total_cents: { type: integer }
    Coupon:
      type: object
      required: [code, description, percent_off, expired]
      properties:
        code: { type: string }
        description: { type: string }
        percent_off: { type: integer }
        expired: { type: boolean }
    CouponList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/Coupon" } }
    PaymentMethod:
      type: object
      required: [id, label, is_default, expired]
      properties:
        id: { type: string }
        label: { type: string }
        is_default: { type: boolean }
        expired: { type: boolean }
    PaymentMethodList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/PaymentMethod" } }
    Order:
      type: object
      required: [id, cart_id, payment_method_id, items, coupon_code, subtotal_cents, discount_cents, total_cents]
      properties:
        id: { type: string }
        cart_id: { type: string }
        payment_method_id: { type: string }
        items: { type: array, items: { $ref: "#/components/schemas/CartItem" } }
        coupon_code: { type: [string, "null"] }
        subtotal_cents: { type: integer }
        discount_cents: { type: integer }
        total_cents: { type: integer }
    OrderList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/Order" } }
    Error:
      type: object
      required: [code, message]
      properties:
        code: { type: string, examples: [out_of_stock] }
        message: { type: string }
        field: { type: string, description: The parameter or body field that is invalid }
