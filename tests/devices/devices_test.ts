/** As one test file these share one page bundle, one search for Vulkan and the reference pictures. */
import "./agreement.ts";
import "./headless.ts";
import "./in_browser.ts";
import "./post_processing.ts";
