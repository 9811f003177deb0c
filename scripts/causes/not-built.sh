# The command line asks for a capture method that this build lacks. Install another build.

cause 'This Suricata was built without a feature that it is asked to use' certain answers-start order=2070
signs=('not enabled. Make sure to pass --enable-nfqueue to configure when building' 'you do not have support for')

remedy() {
  advise "Install a build that has the feature, or choose another on the command line. 'suricata --build-info' lists what a build has."
}
