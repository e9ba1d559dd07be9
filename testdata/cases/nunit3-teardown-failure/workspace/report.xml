<?xml version="1.0" encoding="utf-8"?>
<test-run id="2" name="Shop.Tests.dll" fullname="/home/runner/work/shop/shop/bin/Shop.Tests.dll" testcasecount="3" result="Failed" start-time="2027-01-04T22:20:47.4842874Z" end-time="2027-01-04T22:20:47.5215887Z" duration="0.037263" total="3" passed="1" failed="1" inconclusive="0" skipped="1" warnings="0" asserts="2" random-seed="55361747">
  <command-line><![CDATA[/home/runner/work/shop/shop/bin/Shop.Tests.dll --result=report.xml]]></command-line>
  <filter />
  <test-suite type="Assembly" id="1004" name="Shop.Tests.dll" fullname="/home/runner/work/shop/shop/bin/Shop.Tests.dll" runstate="Runnable" testcasecount="3" result="Failed" site="Child" start-time="2027-01-04T22:20:47.4842874Z" end-time="2027-01-04T22:20:47.5215887Z" duration="0.037263" total="3" passed="1" failed="1" warnings="0" inconclusive="0" skipped="1" asserts="2">
    <environment framework-version="3.14.0.0" clr-version="10.0.12" os-version="Unix 7.3.0.793" platform="Unix" cwd="/home/runner/work/shop/shop" machine-name="runner" user="runner" user-domain="runner" culture="" uiculture="" os-architecture="x64" />
    <settings>
      <setting name="WorkDirectory" value="/home/runner/work/shop/shop" />
      <setting name="NumberOfTestWorkers" value="2" />
    </settings>
    <properties>
      <property name="_PID" value="20049" />
      <property name="_APPDOMAIN" value="Shop.Tests" />
    </properties>
    <failure>
      <message><![CDATA[One or more child tests had errors]]></message>
    </failure>
    <test-suite type="TestSuite" id="1005" name="Shop" fullname="Shop" runstate="Runnable" testcasecount="3" result="Failed" site="Child" start-time="2027-01-04T22:20:47.4869683Z" end-time="2027-01-04T22:20:47.5215789Z" duration="0.034611" total="3" passed="1" failed="1" warnings="0" inconclusive="0" skipped="1" asserts="2">
      <failure>
        <message><![CDATA[One or more child tests had errors]]></message>
      </failure>
      <test-suite type="TestSuite" id="1006" name="Tests" fullname="Shop.Tests" runstate="Runnable" testcasecount="3" result="Failed" site="Child" start-time="2027-01-04T22:20:47.4871571Z" end-time="2027-01-04T22:20:47.5215496Z" duration="0.034392" total="3" passed="1" failed="1" warnings="0" inconclusive="0" skipped="1" asserts="2">
        <failure>
          <message><![CDATA[One or more child tests had errors]]></message>
        </failure>
        <test-suite type="TestFixture" id="1000" name="CartTests" fullname="Shop.Tests.CartTests" classname="Shop.Tests.CartTests" runstate="Runnable" testcasecount="3" result="Failed" label="Error" site="TearDown" start-time="2027-01-04T22:20:47.4877015Z" end-time="2027-01-04T22:20:47.5213958Z" duration="0.033694" total="3" passed="1" failed="1" warnings="0" inconclusive="0" skipped="1" asserts="2">
          <failure>
            <message><![CDATA[One or more child tests had errors
TearDown : System.IO.IOException : the till is stuck]]></message>
            <stack-trace><![CDATA[--TearDown
   at Shop.Tests.CartTests.CloseTill() in /home/runner/work/shop/shop/Shop.Tests/CartTests.cs:line 17
   at System.Reflection.MethodBaseInvoker.InterpretedInvoke_Method(Object obj, IntPtr* args)
   at System.Reflection.MethodBaseInvoker.InvokeWithNoArgs(Object obj, BindingFlags invokeAttr)]]></stack-trace>
          </failure>
          <test-case id="1001" name="AddsPrices" fullname="Shop.Tests.CartTests.AddsPrices" methodname="AddsPrices" classname="Shop.Tests.CartTests" runstate="Runnable" seed="1120799838" result="Failed" start-time="2027-01-04T22:20:47.4892224Z" end-time="2027-01-04T22:20:47.5165483Z" duration="0.027370" asserts="1">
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
          <test-case id="1002" name="StartsEmpty" fullname="Shop.Tests.CartTests.StartsEmpty" methodname="StartsEmpty" classname="Shop.Tests.CartTests" runstate="Runnable" seed="1506060271" result="Passed" start-time="2027-01-04T22:20:47.5176662Z" end-time="2027-01-04T22:20:47.5186934Z" duration="0.001027" asserts="1" />
          <test-case id="1003" name="WrapsGifts" fullname="Shop.Tests.CartTests.WrapsGifts" methodname="WrapsGifts" classname="Shop.Tests.CartTests" runstate="Ignored" seed="539365410" result="Skipped" label="Ignored" start-time="2027-01-04T22:20:47.5187497Z" end-time="2027-01-04T22:20:47.5189514Z" duration="0.000202" asserts="0">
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