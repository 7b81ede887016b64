package library.catalog;

/** Lends anything, so that this module is tested without the other. */
class LoanService {
    boolean isAvailable(Book book) {
        return true;
    }
}
