<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.FlakyTest" time="0.139" tests="5" errors="1" skipped="0" failures="3">
  <testcase name="logsIn" classname="shop.FlakyTest" time="0.03"/>
  <testcase name="order" classname="shop.FlakyTest" time="0.007">
    <failure message="expected: &lt;[]&gt; but was: &lt;[shop.FlakyTest$1@3b3b475d]&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <[]> but was: <[shop.FlakyTest$1@3b3b475d]>
	at shop.FlakyTest.order(FlakyTest.java:62)
]]></failure>
  </testcase>
  <testcase name="port" classname="shop.FlakyTest" time="0.01">
    <error message="Address already in use" type="java.net.BindException">java.net.BindException: Address already in use
	at shop.FlakyTest.port(FlakyTest.java:46)
</error>
  </testcase>
  <testcase name="race" classname="shop.FlakyTest" time="0.028">
    <failure message="expected: &lt;60000&gt; but was: &lt;33732&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <60000> but was: <33732>
	at shop.FlakyTest.race(FlakyTest.java:40)
]]></failure>
  </testcase>
  <testcase name="timeout" classname="shop.FlakyTest" time="0.051">
    <failure message="execution exceeded timeout of 10 ms by 34 ms" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: execution exceeded timeout of 10 ms by 34 ms
	at shop.FlakyTest.timeout(FlakyTest.java:24)
</failure>
  </testcase>
</testsuite>