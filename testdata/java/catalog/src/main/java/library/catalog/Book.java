package library.catalog;

public record Book(Isbn isbn, String title, String author) {}
