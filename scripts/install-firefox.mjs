// Installs Debian's Firefox if there is none, so that CI never skips the test that needs it.
import { findFirefox, installFromDebian, isRootOnDebian } from './programs.mjs';

if (!findFirefox()) {
  if (!isRootOnDebian()) throw new Error('There is no Firefox. Install one, or name it in FIREFOX_PATH.');
  installFromDebian('firefox-esr');
}
