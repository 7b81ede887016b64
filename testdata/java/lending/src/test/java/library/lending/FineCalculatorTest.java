package library.lending;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class FineCalculatorTest {
    @Test
    void chargesByTheDay() {
        assertEquals(50, new FineCalculator().owed(LocalDate.of(2024, 1, 1), LocalDate.of(2024, 1, 3)));
    }
}
