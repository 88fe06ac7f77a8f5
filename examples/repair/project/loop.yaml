goal: Make the failing tests pass without changing them
checks: [node --test test/basket.js]
protect: ["test/**"]
agent: { command: [node, scripted-agent.js] } # for a real agent, write: agent: claude
limits: { iterations: 5, minutes: 10 }
