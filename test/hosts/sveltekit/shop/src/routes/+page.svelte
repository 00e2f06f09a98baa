<svelte:head><title>Home</title></svelte:head>
<nav>NAVIGATION</nav>
<main><h1>Home</h1><p><a href="/shop/stock">Stock</a> <a href="/shop/staff">Staff</a> <a href="/shop/llms.txt">Index</a></p></main>
