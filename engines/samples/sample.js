// Answers `start`, to show that JavaScript works on this machine.
process.stdin.once("data", () => console.log(JSON.stringify({ ready: true })));
