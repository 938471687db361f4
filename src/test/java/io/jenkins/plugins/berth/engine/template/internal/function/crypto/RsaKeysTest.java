package io.jenkins.plugins.berth.engine.template.internal.function.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.security.interfaces.RSAPrivateCrtKey;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RsaKeysTest {
    @ParameterizedTest
    @CsvSource({"512, 40", "2048, 2"})
    void aKeyHasItsFullLengthAndItsNumbersAgree(int bits, int keys) throws GeneralSecurityException {
        SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
        random.setSeed(bits);
        for (int made = 0; made < keys; made++) {
            RSAPrivateCrtKey key = (RSAPrivateCrtKey) RsaKeys.generate(bits, random);
            BigInteger p = key.getPrimeP();
            BigInteger q = key.getPrimeQ();
            BigInteger message = new BigInteger(bits - 8, random);
            BigInteger sealed = message.modPow(key.getPublicExponent(), key.getModulus());

            assertThat(key.getModulus().bitLength()).isEqualTo(bits);
            assertThat(p.subtract(q).bitLength()).isGreaterThan(bits / 2 - 100);
            assertThat(sealed.modPow(key.getPrivateExponent(), key.getModulus()))
                    .isEqualTo(message);
            assertThat(sealed.modPow(key.getPrimeExponentP(), p)).isEqualTo(message.mod(p));
            assertThat(sealed.modPow(key.getPrimeExponentQ(), q)).isEqualTo(message.mod(q));
            assertThat(q.multiply(key.getCrtCoefficient()).mod(p)).isOne();
        }
    }
}
