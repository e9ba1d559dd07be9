<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.FlakyTest" time="0.089" tests="5" errors="2" skipped="0" failures="2">
  <testcase name="logsIn" classname="shop.FlakyTest" time="0.026"/>
  <testcase name="order" classname="shop.FlakyTest" time="0.008">
    <failure message="expected: &lt;[]&gt; but was: &lt;null&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <[]> but was: <null>
	at shop.FlakyTest.order(FlakyTest.java:62)
]]></failure>
  </testcase>
  <testcase name="port" classname="shop.FlakyTest" time="0.006">
    <error message="Port value out of range: 99999" type="java.lang.IllegalArgumentException">java.lang.IllegalArgumentException: Port value out of range: 99999
	at shop.FlakyTest.port(FlakyTest.java:46)
</error>
  </testcase>
  <testcase name="race" classname="shop.FlakyTest" time="0.036">
    <failure message="expected: &lt;60000&gt; but was: &lt;0&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <60000> but was: <0>
	at shop.FlakyTest.race(FlakyTest.java:40)
]]></failure>
  </testcase>
  <testcase name="timeout" classname="shop.FlakyTest" time="0.003">
    <error message="timeout value is negative" type="java.lang.IllegalArgumentException">java.lang.IllegalArgumentException: timeout value is negative
	at shop.FlakyTest.lambda$timeout$0(FlakyTest.java:24)
	at shop.FlakyTest.timeout(FlakyTest.java:24)
</error>
  </testcase>
</testsuite>