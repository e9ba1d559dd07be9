namespace Shop.Tests;

public class CartTests
{
    public void AddsPrices() => Assert.Equal(30, 20);
}
