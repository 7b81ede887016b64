package library.lending;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import library.catalog.Book;

public class LoanService {
    private final Map<Book, LocalDate> due = new HashMap<>();
    private final FineCalculator fines;

    public LoanService(FineCalculator fines) {
        this.fines = fines;
    }

    public void lend(Book book, LocalDate today) {
        due.put(book, today.plusWeeks(3));
    }

    public long takeBack(Book book, LocalDate today) {
        return fines.owed(due.remove(book), today);
    }
}
