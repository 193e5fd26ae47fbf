// Loaded into the server. On SIGUSR2 it collects garbage and prints what memory is left in use.
if (require("node:worker_threads").isMainThread) {
  require("node:v8").setFlagsFromString("--expose-gc");
  const collect = require("node:vm").runInNewContext("gc");
  process.on("SIGUSR2", () => {
    collect();
    // Buffers are freed only after the collection that finds them dead.
    setTimeout(() => {
      collect();
      console.log(JSON.stringify(process.memoryUsage()));
    }, 20);
  });
}
