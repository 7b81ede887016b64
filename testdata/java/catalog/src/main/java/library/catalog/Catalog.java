package library.catalog;

import java.util.ArrayList;
import java.util.List;

public class Catalog {
    private final List<Book> books = new ArrayList<>();

    public void shelve(Book book) {
        books.add(book);
    }

    public List<Book> searchByTitle(String words) {
        return books.stream().filter(book -> book.title().contains(words)).toList();
    }
}
