<?xml version="1.0" encoding="utf-8" standalone="no"?>
<!--This file represents the results of running a test suite-->
<test-results name="/home/runner/work/shop/shop/Shop.dll" total="4" errors="1" failures="1" not-run="1" inconclusive="0" ignored="1" skipped="0" invalid="0" date="2027-01-02" time="16:52:30">
  <environment nunit-version="2.6.4.0" clr-version="4.0.30319.42000" os-version="Unix" platform="Unix" cwd="/home/runner/work/shop/shop" machine-name="runner" user="runner" user-domain="runner" />
  <culture-info current-culture="" current-uiculture="" />
  <test-suite type="Assembly" name="/home/runner/work/shop/shop/Shop.dll" executed="True" result="Failure" success="False" time="0.050" asserts="0">
    <results>
      <test-suite type="Namespace" name="Shop" executed="True" result="Failure" success="False" time="0.047" asserts="0">
        <results>
          <test-suite type="Namespace" name="Tests" executed="True" result="Failure" success="False" time="0.047" asserts="0">
            <results>
              <test-suite type="TestFixture" name="CartTests" executed="True" result="Failure" success="False" time="0.047" asserts="0">
                <results>
                  <test-suite type="ParameterizedTest" name="ConvertsToCents" executed="True" result="Failure" success="False" time="0.017" asserts="0">
                    <results>
                      <test-case name="Shop.Tests.CartTests.ConvertsToCents(1.5d,150)" executed="True" result="Success" success="True" time="0.010" asserts="1" />
                      <test-case name="Shop.Tests.CartTests.ConvertsToCents(1.99d,200)" executed="True" result="Failure" success="False" time="0.004" asserts="1">
                        <failure>
                          <message><![CDATA[  Expected: 200
  But was:  199
]]></message>
                          <stack-trace><![CDATA[at Shop.Tests.CartTests.ConvertsToCents (System.Double price, System.Int32 cents) [0x00012] in <ee995c3bfb6e472fb2eec78aee7196c0>:0
at (wrapper managed-to-native) System.Reflection.RuntimeMethodInfo.InternalInvoke(System.Reflection.RuntimeMethodInfo,object,object[],System.Exception&)
at System.Reflection.RuntimeMethodInfo.Invoke (System.Object obj, System.Reflection.BindingFlags invokeAttr, System.Reflection.Binder binder, System.Object[] parameters, System.Globalization.CultureInfo culture) [0x0007c] in <12b418a7818c4ca0893feeaaf67f1e7f>:0
]]></stack-trace>
                        </failure>
                      </test-case>
                    </results>
                  </test-suite>
                  <test-case name="Shop.Tests.CartTests.LoadsSavedCart" executed="True" result="Error" success="False" time="0.001" asserts="0">
                    <failure>
                      <message><![CDATA[System.InvalidOperationException : no such cart]]></message>
                      <stack-trace><![CDATA[at Shop.Tests.CartTests.LoadsSavedCart () [0x00001] in <ee995c3bfb6e472fb2eec78aee7196c0>:0
at (wrapper managed-to-native) System.Reflection.RuntimeMethodInfo.InternalInvoke(System.Reflection.RuntimeMethodInfo,object,object[],System.Exception&)
at System.Reflection.RuntimeMethodInfo.Invoke (System.Object obj, System.Reflection.BindingFlags invokeAttr, System.Reflection.Binder binder, System.Object[] parameters, System.Globalization.CultureInfo culture) [0x0007c] in <12b418a7818c4ca0893feeaaf67f1e7f>:0
]]></stack-trace>
                    </failure>
                  </test-case>
                  <test-case name="Shop.Tests.CartTests.StartsEmpty" executed="True" result="Success" success="True" time="0.000" asserts="0" />
                  <test-case name="Shop.Tests.CartTests.WrapsGifts" executed="False" result="Ignored">
                    <reason>
                      <message><![CDATA[no gift service]]></message>
                    </reason>
                  </test-case>
                </results>
              </test-suite>
            </results>
          </test-suite>
        </results>
      </test-suite>
    </results>
  </test-suite>
</test-results>