import { connectModel, type Model } from "@toolrail/agent/models";
import { ToolrailError } from "@toolrail/error-shape";
import type { Judge } from "@toolrail/grader";
import { proxiedFetch } from "@toolrail/http-adapter";
import type { Parts } from "./parts.ts";
import { keyVariable } from "./settings/models-format.ts";

/** Connects to the models in config.yaml. The settings and the key are read again for each connection. */
export function homeModels({ config, credentials, variables, paths }: Parts) {
  const { fetch, close } = proxiedFetch(variables);

  async function get(asked?: string): Promise<Model> {
    const { models } = await config();
    const names = Object.keys(models);
    const name = asked ?? names[0];
    if (name === undefined || names.length === 0) {
      const example = "models: { claude: { provider: anthropic, model: MODEL_ID } }";
      throw new ToolrailError("NO_MODEL", "No model is set", `Name one in ${paths.config}, as in ${example}`);
    }
    const entry = names.includes(name) ? models[name] : undefined;
    if (!entry) {
      const nextStep = `Use a name from valid_options, or add it under models in ${paths.config}.`;
      throw new ToolrailError("UNKNOWN_MODEL", `There is no model named ${name}`, nextStep, { valid_options: names });
    }
    const variable = keyVariable(entry);
    const key = variable && credentials(variable)?.trim();
    if (variable && !key) {
      const nextStep = `Set ${variable} in the environment or in ${paths.env}.`;
      throw new ToolrailError("MODEL_DISABLED", `The model ${name} is missing ${variable}`, nextStep);
    }
    const { key_env: _, ...settings } = entry;
    return connectModel(settings, { key, fetch });
  }

  async function judge(name: string): Promise<Judge> {
    const model = await get(name);
    return { name: model.id, complete: async (prompt, signal) => (await model.complete(prompt, { signal })).text };
  }
  return { get, judge, close };
}
