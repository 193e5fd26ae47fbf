// The built-in agent, pointed at a fake model.

/** A gateway for sumeru.yaml. */
export const builtinGateway = (model, config = {}) => ({
  adapter: "builtin",
  config: { baseUrl: `${model.url}/v1`, model: "fake", ...config },
});
