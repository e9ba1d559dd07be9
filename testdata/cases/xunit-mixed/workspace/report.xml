<?xml version="1.0" encoding="utf-8"?>
<assemblies>
  <assembly name="Shop.Tests.dll" total="3" failed="1">
    <errors></errors>
    <collection>
      <test name="Shop.Tests.CartTests.StartsEmpty" type="Shop.Tests.CartTests" time="0.004" result="Pass" />
      <test name="Shop.Tests.CartTests.AddsPrices" type="Shop.Tests.CartTests" time="1.25" result="Fail">
        <failure exception-type="Xunit.Sdk.EqualException"><message>Assert.Equal() Failure</message><stack-trace>   at Shop.Tests.CartTests.AddsPrices() in D:\a\shop\shop\Shop.Tests\CartTests.cs:line 5</stack-trace></failure>
      </test>
      <test name="Shop.Tests.CartTests.WrapsGifts" type="Shop.Tests.CartTests" time="0" result="Skip"><reason>no gift service</reason></test>
    </collection>
  </assembly>
</assemblies>
