package library.catalog;

public final class Isbn {
    private final String digits;

    public Isbn(String text) {
        digits = text.replace("-", "");
        if (checksum(digits) != 0) {
            throw new IllegalArgumentException("wrong check digit in " + text);
        }
    }

    private static int checksum(String digits) {
        int sum = 0;
        for (int i = 0; i < 13; i++) {
            sum += (digits.charAt(i) - '0') * (i % 2 == 0 ? 1 : 3);
        }
        return sum % 10;
    }
}
