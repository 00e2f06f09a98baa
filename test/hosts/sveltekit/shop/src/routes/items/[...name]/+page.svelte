<svelte:head><title>Item</title></svelte:head>
<nav>NAVIGATION</nav>
<main><h1>Item</h1></main>
