export const CATEGORIES = ["coffee", "tea", "gear"] as const;

type Category = (typeof CATEGORIES)[number];
type Row = [name: string, description: string, price_cents: number, stock: number];

export type Product = {
  id: string;
  name: string;
  description: string;
  category: Category;
  price_cents: number;
  stock: number;
};
export type Coupon = { code: string; description: string; percent_off: number; expired: boolean };

const SHELVES: Record<Category, Row[]> = {
  coffee: [
    ["Ethiopia Yirgacheffe", "Light roast with jasmine and lemon. Whole beans, 250 g.", 1650, 40],
    ["Colombia Huila", "Medium roast with caramel and red apple. Whole beans, 250 g.", 1400, 55],
    ["Kenya Nyeri AA", "Light roast with blackcurrant and grapefruit. Whole beans, 250 g.", 1850, 0],
    ["Brazil Cerrado", "Medium roast with hazelnut and cocoa. Whole beans, 250 g.", 1150, 80],
    ["Sumatra Mandheling", "Dark roast with cedar and molasses. Whole beans, 250 g.", 1500, 24],
    ["Guatemala Antigua", "Medium roast with toffee and orange. Whole beans, 250 g.", 1450, 31],
    ["House Espresso", "Dark blend that stands up to milk. Whole beans, 1 kg.", 3400, 60],
    ["Peru Decaf", "Water-processed, with almond and brown sugar. Ground, 250 g.", 1350, 18],
    ["Panama Geisha", "Rare light roast with bergamot and peach. Whole beans, 100 g.", 4200, 3],
  ],
  tea: [
    ["Sencha", "Steamed Japanese green tea, fresh and grassy. Loose leaf, 100 g.", 1200, 35],
    ["Ceremonial Matcha", "Stone-ground green tea from Uji. Tin, 30 g.", 2800, 0],
    ["Earl Grey", "Ceylon black tea with bergamot oil. Loose leaf, 100 g.", 850, 70],
    ["Assam Breakfast", "Strong, malty black tea. Loose leaf, 200 g.", 1100, 64],
    ["Jasmine Pearls", "Rolled green tea scented with jasmine. Loose leaf, 75 g.", 1600, 22],
    ["Dong Ding Oolong", "Roasted oolong from Taiwan. Loose leaf, 75 g.", 1900, 12],
    ["Rooibos", "Sweet herbal infusion without caffeine. Loose leaf, 100 g.", 700, 48],
    ["Masala Chai", "Black tea with cardamom, ginger and clove. 20 bags.", 650, 90],
  ],
  gear: [
    ["Hand Grinder", "Steel burrs with 36 settings, from espresso to French press.", 6900, 14],
    ["Gooseneck Kettle", "Electric, 0.9 l, holds the temperature that you set.", 8900, 7],
    ["Ceramic Dripper", "Pour-over cone for one or two cups.", 2400, 26],
    ["Paper Filters", "Unbleached, for the Ceramic Dripper. Pack of 100.", 550, 200],
    ["French Press", "Glass and steel, 1 l.", 3200, 19],
    ["Brewing Scale", "Weighs to 0.1 g, with a timer.", 4500, 0],
    ["Cast Iron Teapot", "Enamelled inside, with an infuser, 0.8 l.", 5400, 5],
    ["Travel Mug", "Insulated and leak-proof, 350 ml.", 2200, 42],
  ],
};

export const PRODUCTS: Product[] = CATEGORIES.flatMap((category) =>
  SHELVES[category].map(([name, description, price_cents, stock]) => ({
    name,
    description,
    category,
    price_cents,
    stock,
  })),
).map((product, index) => ({ id: `prod_${index + 1}`, ...product }));

export const COUPONS: Coupon[] = [
  { code: "WELCOME10", description: "10% off for new customers", percent_off: 10, expired: false },
  { code: "BREWCLUB15", description: "15% off for Brew Club members", percent_off: 15, expired: false },
  { code: "SUMMER25", description: "25% off in the summer sale", percent_off: 25, expired: true },
];

export const PAYMENT_METHODS = [
  { id: "pm_1", label: "Visa ending in 4242", is_default: true, expired: false },
  { id: "pm_2", label: "Monthly invoice", is_default: false, expired: false },
  { id: "pm_3", label: "Mastercard ending in 4444", is_default: false, expired: true },
];
