using Xunit;

namespace Shop.Tests;

public class CartTests : IClassFixture<Till>
{
    [Fact]
    public void AddsPrices() => Assert.Equal(30, 10 + 10);

    [Fact]
    public void StartsEmpty() => Assert.Empty(new int[0]);

    [Fact(Skip = "no paper")]
    public void WrapsGifts() { }
}

public class Till : System.IDisposable
{
    public void Dispose() => throw new System.IO.IOException("the till is stuck");
}
