/** A model's files, as Hugging Face lays them out. */
export const TOKENIZER = "tokenizer.json";
export const TOKENIZER_CONFIG = "tokenizer_config.json";
/** In order of preference. Quantized weights are a quarter of the size. */
export const WEIGHTS = ["onnx/model_quantized.onnx", "onnx/model.onnx"];
