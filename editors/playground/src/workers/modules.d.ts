declare module "pyodide/pyodide.asm.mjs" {
  import type { PyodideConfig } from "pyodide";

  const create: PyodideConfig["createPyodideModule"];
  export default create;
}
