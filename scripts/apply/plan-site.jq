# What `suritune apply` says of the site file.
include "audit/site";

site_notes
