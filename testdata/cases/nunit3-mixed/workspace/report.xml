<?xml version="1.0" encoding="utf-8"?>
<test-run id="2" name="Shop.Tests.dll" fullname="/home/runner/work/shop/shop/bin/Shop.Tests.dll" testcasecount="5" result="Failed" start-time="2027-01-04T22:20:46.8304870Z" end-time="2027-01-04T22:20:46.8767132Z" duration="0.046124" total="5" passed="2" failed="1" inconclusive="1" skipped="1" warnings="0" asserts="3" random-seed="226774701">
  <command-line><![CDATA[/home/runner/work/shop/shop/bin/Shop.Tests.dll --result=report.xml]]></command-line>
  <filter />
  <test-suite type="Assembly" id="1007" name="Shop.Tests.dll" fullname="/home/runner/work/shop/shop/bin/Shop.Tests.dll" runstate="Runnable" testcasecount="5" result="Failed" site="Child" start-time="2027-01-04T22:20:46.8304870Z" end-time="2027-01-04T22:20:46.8767132Z" duration="0.046124" total="5" passed="2" failed="1" warnings="0" inconclusive="1" skipped="1" asserts="3">
    <environment framework-version="3.14.0.0" clr-version="10.0.12" os-version="Unix 7.3.0.793" platform="Unix" cwd="/home/runner/work/shop/shop" machine-name="runner" user="runner" user-domain="runner" culture="" uiculture="" os-architecture="x64" />
    <settings>
      <setting name="WorkDirectory" value="/home/runner/work/shop/shop" />
      <setting name="NumberOfTestWorkers" value="2" />
    </settings>
    <properties>
      <property name="_PID" value="20017" />
      <property name="_APPDOMAIN" value="Shop.Tests" />
    </properties>
    <failure>
      <message><![CDATA[One or more child tests had errors]]></message>
    </failure>
    <test-suite type="TestSuite" id="1008" name="Shop" fullname="Shop" runstate="Runnable" testcasecount="5" result="Failed" site="Child" start-time="2027-01-04T22:20:46.8342503Z" end-time="2027-01-04T22:20:46.8767037Z" duration="0.042453" total="5" passed="2" failed="1" warnings="0" inconclusive="1" skipped="1" asserts="3">
      <failure>
        <message><![CDATA[One or more child tests had errors]]></message>
      </failure>
      <test-suite type="TestSuite" id="1009" name="Tests" fullname="Shop.Tests" runstate="Runnable" testcasecount="5" result="Failed" site="Child" start-time="2027-01-04T22:20:46.8348171Z" end-time="2027-01-04T22:20:46.8766933Z" duration="0.041876" total="5" passed="2" failed="1" warnings="0" inconclusive="1" skipped="1" asserts="3">
        <failure>
          <message><![CDATA[One or more child tests had errors]]></message>
        </failure>
        <test-suite type="TestFixture" id="1000" name="CartTests" fullname="Shop.Tests.CartTests" classname="Shop.Tests.CartTests" runstate="Runnable" testcasecount="5" result="Failed" site="Child" start-time="2027-01-04T22:20:46.8354745Z" end-time="2027-01-04T22:20:46.8766769Z" duration="0.041202" total="5" passed="2" failed="1" warnings="0" inconclusive="1" skipped="1" asserts="3">
          <failure>
            <message><![CDATA[One or more child tests had errors]]></message>
          </failure>
          <test-case id="1001" name="AddsPrices" fullname="Shop.Tests.CartTests.AddsPrices" methodname="AddsPrices" classname="Shop.Tests.CartTests" runstate="Runnable" seed="1804428642" result="Failed" start-time="2027-01-04T22:20:46.8384805Z" end-time="2027-01-04T22:20:46.8723444Z" duration="0.033901" asserts="1">
            <failure>
              <message><![CDATA[  Expected: 30
  But was:  20
]]></message>
              <stack-trace><![CDATA[   at Shop.Tests.CartTests.AddsPrices() in /home/runner/work/shop/shop/Shop.Tests/CartTests.cs:line 8
]]></stack-trace>
            </failure>
            <assertions>
              <assertion result="Failed">
                <message><![CDATA[  Expected: 30
  But was:  20
]]></message>
                <stack-trace><![CDATA[   at Shop.Tests.CartTests.AddsPrices() in /home/runner/work/shop/shop/Shop.Tests/CartTests.cs:line 8
]]></stack-trace>
              </assertion>
            </assertions>
          </test-case>
          <test-suite type="ParameterizedMethod" id="1005" name="ConvertsToCents" fullname="Shop.Tests.CartTests.ConvertsToCents" classname="Shop.Tests.CartTests" runstate="Runnable" testcasecount="1" result="Passed" start-time="2027-01-04T22:20:46.8736171Z" end-time="2027-01-04T22:20:46.8750304Z" duration="0.001413" total="1" passed="1" failed="0" warnings="0" inconclusive="0" skipped="0" asserts="1">
            <test-case id="1004" name="ConvertsToCents(1.5d,150)" fullname="Shop.Tests.CartTests.ConvertsToCents(1.5d,150)" methodname="ConvertsToCents" classname="Shop.Tests.CartTests" runstate="Runnable" seed="885400129" result="Passed" start-time="2027-01-04T22:20:46.8737334Z" end-time="2027-01-04T22:20:46.8744883Z" duration="0.000755" asserts="1" />
          </test-suite>
          <test-case id="1006" name="PrintsReceipt" fullname="Shop.Tests.CartTests.PrintsReceipt" methodname="PrintsReceipt" classname="Shop.Tests.CartTests" runstate="Runnable" seed="1946152666" result="Inconclusive" start-time="2027-01-04T22:20:46.8752562Z" end-time="2027-01-04T22:20:46.8755363Z" duration="0.000280" asserts="0">
            <reason>
              <message><![CDATA[no printer]]></message>
            </reason>
          </test-case>
          <test-case id="1002" name="StartsEmpty" fullname="Shop.Tests.CartTests.StartsEmpty" methodname="StartsEmpty" classname="Shop.Tests.CartTests" runstate="Runnable" seed="2006212580" result="Passed" start-time="2027-01-04T22:20:46.8755599Z" end-time="2027-01-04T22:20:46.8763960Z" duration="0.000836" asserts="1" />
          <test-case id="1003" name="WrapsGifts" fullname="Shop.Tests.CartTests.WrapsGifts" methodname="WrapsGifts" classname="Shop.Tests.CartTests" runstate="Ignored" seed="949250744" result="Skipped" label="Ignored" start-time="2027-01-04T22:20:46.8764290Z" end-time="2027-01-04T22:20:46.8766199Z" duration="0.000191" asserts="0">
            <properties>
              <property name="_SKIPREASON" value="no paper" />
            </properties>
            <reason>
              <message><![CDATA[no paper]]></message>
            </reason>
          </test-case>
        </test-suite>
      </test-suite>
    </test-suite>
  </test-suite>
</test-run>