// This release of the package ships no types. Its API is that of onnxruntime-common, on which it depends.
declare module "onnxruntime-node" {
  import type * as common from "onnxruntime-common";

  export type Tensor = common.Tensor;
  const runtime: typeof common;
  export default runtime;
}
