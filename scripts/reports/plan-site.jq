# What `suritune apply` says of the site file.
include "site";

site_notes
