package library.lending;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/** Charges a fine for each day that a loan is overdue. */
public class FineCalculator {
    private static final long CENTS_PER_DAY = 25;

    public long owed(LocalDate due, LocalDate returned) {
        long overdueDays = ChronoUnit.DAYS.between(due, returned);
        return Math.max(0, overdueDays) * CENTS_PER_DAY;
    }
}
