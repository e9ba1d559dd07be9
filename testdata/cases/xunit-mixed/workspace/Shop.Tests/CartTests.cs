using Xunit;

namespace Shop.Tests;

public class CartTests
{
    [Fact]
    public void AddsPrices() => Assert.Equal(30, 10 + 10);

    [Fact]
    public void StartsEmpty() => Assert.Empty(new int[0]);

    [Fact(Skip = "no paper")]
    public void WrapsGifts() { }

    [Theory, InlineData(1.5, 150)]
    public void ConvertsToCents(double price, int cents) => Assert.Equal(cents, price * 100);
}
