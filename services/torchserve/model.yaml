minWorkers: 1
maxWorkers: 1
batchSize: 8
maxBatchDelay: 5
responseTimeout: 120
