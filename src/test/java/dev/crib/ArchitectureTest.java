package dev.crib;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.crib.base.system.Environment;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CRIB = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.crib");

    @Test
    void onlyTheServiceUsesQuarkusAndMutiny() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.crib", "dev.crib.entry.service")
                .and()
                .haveNameNotMatching(".*\\.(Reflection|ViewPage)")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.quarkus..", "io.smallrye..", "jakarta..")
                .check(CRIB);
    }

    /** Static fields are filled when the image is built. */
    @Test
    void noStaticFieldHoldsAPathClockOrSeed() {
        for (Class<?> type :
                List.of(Path.class, Instant.class, Clock.class, ZoneId.class, Random.class, Environment.class)) {
            noFields().that().areStatic().should().haveRawType(type).check(CRIB);
        }
    }
}
