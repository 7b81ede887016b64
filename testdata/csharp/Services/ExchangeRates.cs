namespace Billing.Services;

public class ExchangeRates
{
    private readonly Dictionary<string, decimal> _perEuro = new() { ["EUR"] = 1m, ["USD"] = 1.08m };

    /// <summary>Converts an amount to euros, rounded to the cent.</summary>
    public decimal ToEuros(decimal amount, string currency) => Math.Round(amount / _perEuro[currency], 2);
}
