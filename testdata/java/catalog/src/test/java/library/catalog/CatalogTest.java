package library.catalog;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class CatalogTest {
    @Test
    void startsEmpty() {
        assertTrue(new Catalog().searchByTitle("").isEmpty());
    }
}
