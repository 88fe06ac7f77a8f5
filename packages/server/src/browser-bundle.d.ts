declare module "*?browser" {
  export const script: string;
  export const style: string;
}
