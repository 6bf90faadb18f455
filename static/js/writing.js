// Drafts are kept by drafts.js, which every page loads.
