export { documentWith, homeWith, names, SCHEMA_FILE } from "@toolrail/testing/home";
