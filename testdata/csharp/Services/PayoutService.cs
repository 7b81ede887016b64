using Billing.Models;

namespace Billing.Services;

public class PayoutService
{
    private readonly IBankGateway _bank;
    private readonly ExchangeRates _rates = new();

    public PayoutService(IBankGateway bank) => _bank = bank;

    public async Task Send(Payout payout)
    {
        await _bank.Transfer(_rates.ToEuros(payout.Amount, payout.Currency));
        payout.State = PayoutState.Sent;
    }

    public async Task Refund(Payout payout)
    {
        if (payout.State != PayoutState.Sent)
            throw new InvalidOperationException("Only a sent payout can be refunded");
        await _bank.Transfer(-_rates.ToEuros(payout.Amount, payout.Currency));
        payout.State = PayoutState.Returned;
    }
}
