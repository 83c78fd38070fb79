// This release of the package ships no types. Its API is that of onnxruntime-common, on which it depends.
declare module "onnxruntime-node" {
  export type { Tensor } from "onnxruntime-common";
  const runtime: typeof import("onnxruntime-common");
  export default runtime;
}
