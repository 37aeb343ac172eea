// Node reads its resident size from /proc, which is closed. The peak size stands in for it.

const rss = () => process.resourceUsage().maxRSS * 1024;
const usage = () => {
  const heap = require("v8").getHeapStatistics();
  const [heapTotal, heapUsed] = [heap.total_heap_size, heap.used_heap_size];
  return { rss: rss(), heapTotal, heapUsed, external: heap.external_memory || 0, arrayBuffers: 0 };
};
process.memoryUsage = Object.assign(usage, { rss });
