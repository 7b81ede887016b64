using Billing.Models;
using Billing.Services;
using Xunit;

namespace Billing.Tests;

public class PayoutServiceTests
{
    [Fact]
    public async Task SendMovesTheMoney()
    {
        var bank = new Fakes.FakeBank();
        await new PayoutService(bank).Send(new Payout { Amount = 5m });
        Assert.Equal(5m, bank.Moved);
    }
}
