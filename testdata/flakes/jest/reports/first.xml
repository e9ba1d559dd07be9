<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="5" failures="4" errors="0" time="0.445">
  <testsuite name="undefined" errors="0" failures="4" skipped="0" timestamp="2027-01-02T16:51:13" time="0.323" tests="5">
    <testcase classname=" timeout" name=" timeout" time="0.101">
      <failure>Error: thrown: &quot;Exceeded timeout of 100 ms for a test.
Add a timeout value to this test to increase the timeout, if this is a long-running test. See https://jestjs.io/docs/api#testname-fn-timeout.&quot;
    at _getError (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1985:12)
    at Array.map (&lt;anonymous&gt;)
    at makeSingleTestResult (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1915:38)
    at makeTestResults (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1945:26)
    at makeRunResult (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1876:18)
    at run (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:797:35)
    at processTicksAndRejections (node:internal/process/task_queues:104:5)
    at runAndTransformResultsToJestFormat (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/home/runner/work/shop/shop/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/home/runner/work/shop/shop/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/home/runner/work/shop/shop/node_modules/jest-runner/build/index.js:315:7)

[cause]: Error: thrown: &quot;Exceeded timeout of 100 ms for a test.
Add a timeout value to this test to increase the timeout, if this is a long-running test. See https://jestjs.io/docs/api#testname-fn-timeout.&quot;
    at Object.test (/home/runner/work/shop/shop/flaky.test.js:12:1)
    at ModuleExecutor.exec (/home/runner/work/shop/shop/node_modules/jest-runtime/build/index.js:3055:26)
    at CjsLoader.loadModule (/home/runner/work/shop/shop/node_modules/jest-runtime/build/index.js:440:36)
    at CjsLoader.requireModule (/home/runner/work/shop/shop/node_modules/jest-runtime/build/index.js:335:12)
    at Runtime.requireModule (/home/runner/work/shop/shop/node_modules/jest-runtime/build/index.js:4981:27)
    at jestAdapter (/home/runner/work/shop/shop/node_modules/jest-circus/build/runner.js:96:13)
    at runTestInternal (/home/runner/work/shop/shop/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/home/runner/work/shop/shop/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname=" race" name=" race" time="0.005">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: 9000
Received: 3000
    at Object.toBe (/home/runner/work/shop/shop/flaky.test.js:27:17)</failure>
    </testcase>
    <testcase classname=" port" name=" port" time="0.001">
      <failure>Error: listen EADDRINUSE: address already in use 127.0.0.1:37203
    at Server.setupListenHandle [as _listen2] (node:net:2008:16)
    at listenInCluster (node:net:2065:12)
    at node:net:2274:7
    at processTicksAndRejections (node:internal/process/task_queues:90:21)</failure>
    </testcase>
    <testcase classname=" logs in" name=" logs in" time="0.001">
    </testcase>
    <testcase classname=" order" name=" order" time="0.003">
      <failure>Error: expect(received).toEqual(expected) // deep equality

- Expected  - 1
+ Received  + 6

- Array []
+ Array [
+   Object {
+     &quot;at&quot;: 2027-01-02T16:51:13.536Z,
+     &quot;id&quot;: &quot;77d3ed30-7781-4ccb-b0f6-c0765783a11a&quot;,
+   },
+ ]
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