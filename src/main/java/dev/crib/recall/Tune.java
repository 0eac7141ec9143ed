package dev.crib.recall;

final class Tune {
    private Tune() {}

    static double d(String name, double fallback) {
        String value = System.getProperty("t." + name);
        return value == null ? fallback : Double.parseDouble(value);
    }
}
