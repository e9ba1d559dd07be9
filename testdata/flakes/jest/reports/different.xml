<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="5" failures="4" errors="0" time="0.296">
  <testsuite name="undefined" errors="0" failures="4" skipped="0" timestamp="2027-01-02T16:51:14" time="0.193" tests="5">
    <testcase classname=" timeout" name=" timeout" time="0.002">
      <failure>TypeError: client.reply is not a function
    at Object.reply (/home/runner/work/shop/shop/flaky.test.js:14:26)
    at Promise.finally.completed (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at processTicksAndRejections (node:internal/process/task_queues:104:5)
    at _runTestInContext (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at runTestWithContext (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:996:5)
    at _runTestsForDescribeBlockOnce (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1008:11)
    at _runTestsForDescribeBlock (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/home/runner/work/shop/shop/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/home/runner/work/shop/shop/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/home/runner/work/shop/shop/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname=" race" name=" race" time="0.013">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: 9000
Received: 0
    at Object.toBe (/home/runner/work/shop/shop/flaky.test.js:27:17)
    at processTicksAndRejections (node:internal/process/task_queues:104:5)</failure>
    </testcase>
    <testcase classname=" port" name=" port" time="0">
      <failure>RangeError: options.port should be &gt;= 0 and &lt; 65536. Received type number (99999).
    at Server.listen (node:net:2159:5)
    at Object.listen (/home/runner/work/shop/shop/flaky.test.js:30:44)
    at Promise.finally.completed (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at processTicksAndRejections (node:internal/process/task_queues:104:5)
    at _runTestInContext (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at runTestWithContext (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:996:5)
    at _runTestsForDescribeBlockOnce (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1008:11)
    at _runTestsForDescribeBlock (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/home/runner/work/shop/shop/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/home/runner/work/shop/shop/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/home/runner/work/shop/shop/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname=" logs in" name=" logs in" time="0">
    </testcase>
    <testcase classname=" order" name=" order" time="0.001">
      <failure>Error: expect(received).toEqual(expected) // deep equality

Expected: []
Received: undefined
    at Object.toEqual (/home/runner/work/shop/shop/flaky.test.js:34:59)
    at Promise.finally.completed (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at processTicksAndRejections (node:internal/process/task_queues:104:5)
    at _runTestInContext (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at runTestWithContext (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:996:5)
    at _runTestsForDescribeBlockOnce (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1008:11)
    at _runTestsForDescribeBlock (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/home/runner/work/shop/shop/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/home/runner/work/shop/shop/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/home/runner/work/shop/shop/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
  </testsuite>
</testsuites>