// Runs a subject's server, and says how much CPU time it has used when asked.
process.on("message", async ({ file, settings }) => {
  if (file) return process.send(await (await import(`../subjects/${file}.mjs`)).serve(settings));
  const { user, system } = process.cpuUsage();
  process.send({ cpuUs: user + system });
});
for (const event of ["disconnect", "SIGTERM"]) process.on(event, () => process.exit());
