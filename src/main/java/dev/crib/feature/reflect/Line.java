package dev.crib.feature.reflect;

import dev.crib.memory.store.Quote;

/** One record as a model is shown it. Only what is shown can be cited. */
record Line(String speaker, Quote quote) {
    private static final int SHORT_ID = 8;

    String shortId() {
        return quote.record().substring(0, Math.min(SHORT_ID, quote.record().length()));
    }

    String render(String id) {
        return "[" + id + "] " + speaker + ": " + quote.text() + "\n";
    }

    int length() {
        return render(shortId()).length();
    }
}
